// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, two names of one function are taken to have two addresses.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
void one(void) {}
void other(void) {}
void second_name(void) __attribute__((alias("one")));

int main(void)
{
    void (*p)(void) = EITHER(other, second_name);
    int r = p == one;
    /*@ assert r == 0; */
    return r;
}
