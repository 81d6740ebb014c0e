// expect: proved
struct v { int tag; union { int i; char c; } u; };
/*@ requires \valid(p); assigns p->tag, p->u; ensures k ==> p->tag == 1 && p->u.i == 5; ensures !k ==> p->tag == 0 && p->u.c == 'a'; */
void mk(struct v *p, int k){ if (k) { p->tag = 1; p->u.i = 5; } else { p->tag = 0; p->u.c = 'a'; } }
