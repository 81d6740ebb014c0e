int level;

void raise_by(int amount) { level += amount; }

/*@ requires 0 <= n <= 100 && 0 <= level <= 100;
    assigns level;
    ensures level == \old(level) + 3 * n; */
void entry(int n) {
  for (int i = 0; i < n; i++) raise_by(3);
}
