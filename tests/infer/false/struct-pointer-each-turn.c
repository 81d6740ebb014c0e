struct slot { int used, owner; };

/*@ requires 0 <= n <= 100 && \valid(slots + (0 .. n - 1));
    ensures \forall integer k; 0 <= k < n ==> slots[k].used == 1; */
void entry(struct slot *slots, int n) {
  struct slot *slot;
  for (int i = 0; i < n; i++) {
    slot = &slots[i];
    slot->used = 0;
  }
}
