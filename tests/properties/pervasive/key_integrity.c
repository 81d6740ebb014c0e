// Only set_key writes the key.
// says: clear writes *out
int key[4], uses;
/*@ meta \prop, \name(integrity), \targets(\diff(\ALL, set_key)), \context(\writing),
      \separated(\written, key + (0 .. 3)); */

/*@ requires 0 <= i < 4; assigns key[i]; ensures key[i] == v; */
void set_key(int i, int v) { key[i] = v; }

/*@ requires \valid(out);
#ifndef BROKEN
    requires \separated(out, key + (0 .. 3));
#endif
    assigns *out; ensures *out == 0; */
void clear(int *out) {
  int zero = 0;
  *out = zero; // fails
}
