/* EMBED(name, "path/from/the/root"); compiles a file into the program as the bytes from `name` to
 * `name_end`, followed by a NUL. Write it at the start of a line, where the Makefile finds it. */
#pragma once

#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata." #name ",\"a\"\n.balign 32\n" #name ":\n.incbin \"" path        \
            "\"\n" #name "_end:\n.byte 0\n.popsection");                                           \
    extern const char(name)[], name##_end[]
