// expect: UNSEQUENCED_ACCESS
// flags: --level safety
// Wrong: { i, i++ }: the order is unspecified, and gcc gives a[0] == 0.
/*@ assigns \nothing; ensures \result == 1; */
int f(void){ int i = 0; int a[2] = { i, i++ }; return a[0]; }
