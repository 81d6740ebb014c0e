enum light { RED, GREEN, AMBER };

enum light after(enum light now) {
  switch (now) {
  case RED: return GREEN;
  case GREEN: return AMBER;
  default: return RED;
  }
}

/*@ requires now == RED || now == GREEN || now == AMBER;
    ensures \result == now; */
enum light entry(enum light now) { return after(after(after(now))); }
