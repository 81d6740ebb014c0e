// expect: LOGIC_NOT_WELL_FOUNDED
/*@ logic integer depth(integer n) = n <= 0 ? 0 : depth(n + 1) + 1; */
/*@ assigns \nothing; ensures n <= 0 ==> depth(n) == 0; */
void f(int n) { (void)n; }
