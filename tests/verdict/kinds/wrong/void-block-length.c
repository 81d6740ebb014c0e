// expect: UNSUPPORTED_CONSTRUCT
// flags: --level safety
// Wrong: the block has 10 bytes, not 40.
char store[10];
/*@ requires p == store; assigns \nothing;
    ensures \result == \block_length(p); */
int capacity(void *p) { return 40; }
