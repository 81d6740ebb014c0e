// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: L'é' is 233.
/*@ assigns \nothing;
    ensures \result == 169; */
int acute(void) { return L'é'; }
