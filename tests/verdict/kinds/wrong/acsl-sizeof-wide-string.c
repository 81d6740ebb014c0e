// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: sizeof(L"\19") is 12, not 4.
/*@ assigns \nothing;
    ensures \result == sizeof(L"\19"); */
int bytes(void) { return 4; }
