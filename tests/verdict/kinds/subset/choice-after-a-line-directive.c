// expect: safe
// flags: --level safety
// twin: WRONG
// With WRONG, the arms have the common type unsigned, in lines of another file.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
/*@ assigns \nothing; ensures \result == -1; */
static int minus_one(void) { return -1; }

/*@ ensures c != 0 ==> \result == -1; */
long choose(int c, EITHER(int, unsigned) w)
{
    long x;
#line 50 "grammar.y"
    x = c ? minus_one() : w;
    return x;
}
