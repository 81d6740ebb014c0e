// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: '\x020' is 32, but the function returns 512.
/*@ assigns \nothing;
    ensures \result == '\x020'; */
int nl(void) { return 512; }
