// expect: proved
/*@ assigns \nothing; ensures \result == 3; */
int f(void){ int a[4];
 /*@ loop invariant 0 <= i <= 4; loop invariant \forall integer k; 0 <= k < i ==> a[k] == k; loop assigns i, a[0..3]; loop variant 4 - i; */
 for (int i = 0; i < 4; i++) a[i] = i;
 return a[3]; }
