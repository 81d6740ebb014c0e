// expect: ALARM_NOT_VALID
// flags: --want runs
// says: get is declared const, and gives another result for the same arguments
// Wrong: gcc -O2 calls get() once, and divides by zero.
int level;
/*@ assigns \nothing; ensures \result == level; */
__attribute__((const, noinline)) int get(void) { return level; }
/*@ assigns level; ensures level == 5 && \result == 2; */
int main(void) { int a = get(); level = 5; return 10 / (get() - a); }
