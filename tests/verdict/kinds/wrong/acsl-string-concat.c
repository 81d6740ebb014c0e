// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: sizeof("\x2" "0") is 3, not 5.
/*@ assigns \nothing;
    ensures \result == sizeof("\x2" "0"); */
int bytes(void) { return 5; }
