// expect: proved
// flags: --machdep ppc_32
/*@ assigns \nothing; ensures \result == 233; */
int acute(void) { return '\351'; }
/*@ assigns \nothing; ensures \result == 233; */
int in_array(void) { char s[] = "\351"; return s[0]; }
