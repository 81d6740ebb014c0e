// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: gcc truncates '\x141' to 65 (with a warning).
/*@ assigns \nothing;
    ensures \result == 321; */
int code(void) { return '\x141'; }
