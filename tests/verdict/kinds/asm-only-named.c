// expect: proved
/*@ assigns \nothing; ensures \result == 1; */
int asm_free(void) { /* __asm__("nop") */ return 1; }
