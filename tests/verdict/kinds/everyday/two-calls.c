// expect: proved
/*@ requires \valid_read(p); assigns \nothing; ensures \result == *p; */
int get(const int *p){ return *p; }
/*@ requires \valid(a) && \valid(b) && 0 <= *a < 100 && 0 <= *b < 100; assigns *a; ensures *a == \old(*a) + \old(*b); */
void add(int *a, int *b){ *a = get(a) + get(b); }
