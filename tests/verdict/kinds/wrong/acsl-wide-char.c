// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: L'\x0100' is 256, not 4294967296.
/*@ assigns \nothing;
    ensures \result == L'\x0100'; */
long macron(void) { return 4294967296; }
