# A 32-bit program that opens its folder until a timer has interrupted it 200 times, and exits with the first errno.
# FLAGS are those of its handler, and PERIOD is in microseconds.
        .globl  _start
_start: mov     $174, %eax              # rt_sigaction(SIGALRM, &action, NULL, 8)
        mov     $14, %ebx
        mov     $action, %ecx
        xor     %edx, %edx
        mov     $8, %esi
        int     $0x80
        mov     $104, %eax              # setitimer(ITIMER_REAL, &timer, NULL)
        xor     %ebx, %ebx
        mov     $timer, %ecx
        int     $0x80
again:  mov     $5, %eax                # open(".", O_RDONLY)
        mov     $folder, %ebx
        xor     %ecx, %ecx
        int     $0x80
        mov     %eax, %ebx
        neg     %eax
        jns     leave
        mov     $6, %eax                # close
        int     $0x80
        cmpl    $200, caught
        jb      again
leave:  mov     %eax, %ebx              # exit
        mov     $1, %eax
        int     $0x80

handler:
        incl    caught
        ret

        .data
action: .long   handler, FLAGS, 0, 0, 0
timer:  .long   0, PERIOD, 0, PERIOD
caught: .long   0
folder: .asciz  "."
