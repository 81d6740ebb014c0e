// expect: TYPE_PUNNING
union word { int whole; char bytes[4]; };
/*@ requires \valid(w); assigns *w; ensures w->whole == 0 && w->bytes[0] == 1; */
void f(union word *w) { w->whole = 0; w->bytes[0] = 1; }
