@ A 32-bit Arm program that maps its standard input, and makes the system calls that are listed at the start of it.
@ Each is eight words: six arguments, the number, and the address for the result. The last one must be exit.
        .globl  _start
_start: mov     r0, #0x10000000         @ mmap2(BASE, 1 MiB, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, 0, 0)
        mov     r1, #0x100000
        mov     r2, #3
        mov     r3, #0x11
        mov     r4, #0
        mov     r5, #0
        mov     r7, #192
        svc     #0
        mov     r8, r0
next:   ldm     r8!, {r0-r5, r7, r9}
        svc     #0
        str     r0, [r9]
        b       next
