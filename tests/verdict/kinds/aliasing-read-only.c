// expect: MEMORY_MODEL_HYPOTHESIS
int total;
/*@ requires \valid_read(p); assigns total; ensures total == 0 && \result == \old(*p); */
int drain(const int *p) { total = 0; return *p; }
