int value_or(const int *p, int fallback) { return p ? *p : fallback; }

/*@ requires p == \null || \valid_read(p);
    ensures p == \null ==> \result == 7;
    ensures p != \null ==> \result == *p; */
int entry(const int *p) { return value_or(p, 7); }
