/* EMBED(name, "path/from/the/top"); builds a file into the program, as the bytes from name to
 * name_end with a NUL after them. The Makefile looks for it at the start of a line. */
#pragma once

#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata." #name ",\"a\"\n.balign 32\n" #name ":\n.incbin \"" path        \
            "\"\n" #name "_end:\n.byte 0\n.popsection");                                           \
    extern const char(name)[], name##_end[]
