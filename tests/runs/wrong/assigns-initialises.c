// Wrong: what a function may assign, it may leave unwritten.
/*@ requires \valid(p); assigns *p;
    ensures \result == 0 ==> \initialized(p); */
int get(int *p);
int main(void) { int x; get(&x); /* result ignored */ return x > 0; }
