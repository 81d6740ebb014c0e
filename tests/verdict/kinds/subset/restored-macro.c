// expect: UNSOUND_WARNING
// flags: --level program
// says: annotations do not see the macro that this restores
// The annotation would read the variable, where the code reads the macro.
int N = 5;
#define N 1
#pragma push_macro("N")
#undef N
#pragma pop_macro("N")
int main(void)
{
    int r = 5;
    /*@ assert r == N; */
    return r;
}
