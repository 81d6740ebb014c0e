// Corrected: an invariant keeps the rest of the array.
/*@ requires 0 <= n && \valid(bits + (0 .. n - 1));
    assigns bits[0 .. n - 1];
    ensures \forall integer k; 0 <= k < n ==> bits[k] == \old(bits[k]) % 2; */
void keep_parity(int *bits, int n) {
  /*@ loop invariant 0 <= i <= n;
      loop invariant \forall integer k; 0 <= k < i ==> bits[k] == \at(bits[k], Pre) % 2;
      loop invariant \forall integer k; i <= k < n ==> bits[k] == \at(bits[k], Pre);
      loop assigns i, bits[0 .. n - 1];
      loop variant n - i; */
  for (int i = 0; i < n; i++) bits[i] %= 2;
}
