/* EMBED(name, "path/from/the/root"); compiles a file into the program as the bytes from `name` to
 * `name_end`, followed by a NUL. Write it at the start of a line, where the Makefile finds it. */
#pragma once

#ifdef __APPLE__ /* Mach-O. Without .alt_entry, the linker could move the two labels apart. */
#define EMBED_START(name) ".pushsection __TEXT,__const\n.balign 32\n_" #name ":\n"
#define EMBED_END(name) ".alt_entry _" #name "_end\n_" #name "_end:\n"
#else /* ELF */
#define EMBED_START(name) ".pushsection .rodata." #name ",\"a\"\n.balign 32\n" #name ":\n"
#define EMBED_END(name) #name "_end:\n"
#endif

#define EMBED(name, path)                                                                          \
    __asm__(EMBED_START(name) ".incbin \"" path "\"\n" EMBED_END(name) ".byte 0\n.popsection");    \
    extern const char(name)[], name##_end[]
