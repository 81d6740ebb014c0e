// Wrong: the inner use ranges up to 3.
/*@ predicate P(integer n) =
      n <= 0 || (\forall integer i; \forall integer j; 0 <= i <= j <= (2 - n) * 3 ==> i < 3 && P(n - 1)); */
int main(void) { /*@ assert P(2); */ return 0; }
