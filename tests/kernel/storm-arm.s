@ As storm-i386.s, for Arm. With THUMB it uses the instruction set whose system call is two bytes long.
        .syntax unified
        .arch   armv7-a
        .if     THUMB
        .thumb
        .endif
        .globl  _start
        .type   _start, %function
_start: mov     r0, #0                  @ set_tls(NULL), as every C library does first
        ldr     r7, =0xf0005
        svc     #0
        negs    r0, r0
        bne     leave
        mov     r0, #14                 @ rt_sigaction(SIGALRM, &action, NULL, 8)
        ldr     r1, =action
        mov     r2, #0
        mov     r3, #8
        mov     r7, #174
        svc     #0
        mov     r0, #0                  @ setitimer(ITIMER_REAL, &timer, NULL)
        ldr     r1, =timer
        mov     r7, #104
        svc     #0
again:  ldr     r0, =folder             @ open(".", O_RDONLY)
        mov     r1, #0
        mov     r7, #5
        svc     #0
        cmp     r0, #0
        itt     lt
        neglt   r0, r0
        blt     leave
        mov     r7, #6                  @ close
        svc     #0
        ldr     r1, =caught
        ldr     r1, [r1]
        cmp     r1, #200
        blo     again
leave:  mov     r7, #1                  @ exit
        svc     #0

        .type   handler, %function
handler:
        ldr     r0, =caught
        ldr     r1, [r0]
        add     r1, #1
        str     r1, [r0]
        bx      lr

        .data
action: .long   handler, FLAGS, 0, 0, 0
timer:  .long   0, PERIOD, 0, PERIOD
caught: .long   0
folder: .asciz  "."
