// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: last
// With WRONG, the subscript is too large, in a return that Frama-C would drop.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
static int last(int n, int i)
{
    int cells[n];
    if (n > 100)
        goto fail;
    for (int k = 0; k < n; k++)
        cells[k] = k;
    return cells[i];
fail:
    return -1;
}

int main(void) { return last(4, EITHER(3, 4)); }
