// objc_msgSend stands in for a method of any type. So it saves every register that can hold an argument, asks
// for the method, and jumps to it, which leaves no frame between the method and its caller.
asm(R"(
  .macro send name, receiver, selector
  .globl \name
  .type \name, @function
\name:
  .cfi_startproc
  sub $184, %rsp
  .cfi_adjust_cfa_offset 184
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
  movaps %xmm\n, 16 * \n(%rsp)
  .endr
  .set .Lslot, 128
  .irp register, rdi, rsi, rdx, rcx, r8, r9, rax
  mov %\register, .Lslot(%rsp)
  .set .Lslot, .Lslot + 8
  .endr

  mov \receiver, %rdi
  mov \selector, %rsi
  call gridsan_route_message@PLT
  mov %rax, %r11

  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
  movaps 16 * \n(%rsp), %xmm\n
  .endr
  .set .Lslot, 128
  .irp register, rdi, rsi, rdx, rcx, r8, r9, rax
  mov .Lslot(%rsp), %\register
  .set .Lslot, .Lslot + 8
  .endr
  add $184, %rsp
  .cfi_adjust_cfa_offset -184
  jmp *%r11
  .cfi_endproc
  .endm

  .pushsection .text
  send objc_msgSend, %rdi, %rsi
  send objc_msgSend_fpret, %rdi, %rsi
  send objc_msgSend_stret, %rsi, %rdx

  .globl gridsan_ignore_message
  .type gridsan_ignore_message, @function
gridsan_ignore_message:
  xor %eax, %eax
  xor %edx, %edx
  xorps %xmm0, %xmm0
  xorps %xmm1, %xmm1
  ret
  .popsection
)");
