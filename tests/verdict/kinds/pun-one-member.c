// expect: proved
union word { int whole; short low; };
/*@ requires \valid(w); assigns w->whole; ensures w->whole == 3; */
void f(union word *w) { w->whole = 3; }
