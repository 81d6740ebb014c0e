// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// With WRONG, an object is volatile or const by way of typeof.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
volatile int status;
int plain;
__typeof__(EITHER(plain, status)) copy;

int main(void)
{
    __typeof__(status) local = status;
    copy = 1;
    int r = copy;
    /*@ assert r == 1; */
    return local & r;
}
