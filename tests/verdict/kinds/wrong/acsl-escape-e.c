// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: '\e' is 27.
/*@ assigns \nothing;
    ensures \result == '\e'; */
int escape(void) { return 23653; }
