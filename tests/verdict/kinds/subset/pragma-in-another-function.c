// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// With WRONG, the pragma governs the later structure.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
void unused(void)
{
#ifdef WRONG
#pragma scalar_storage_order big-endian
#else
#pragma omp barrier
#endif
}

struct word { int v; } w = { 1 };
int main(void) { return 1 / *(char *)&w; }
