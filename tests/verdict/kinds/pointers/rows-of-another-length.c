// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, a pointer to rows of 3 is read as one to rows of 2.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
int main(void)
{
    int matrix[2][3] = { 0 }, (*p)[3] = matrix, (**q)[EITHER(3, 2)] = (void *)&p;
    return (**q)[0];
}
