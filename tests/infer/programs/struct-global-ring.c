struct ring { unsigned head, count; int slots[8]; } ring;

static unsigned wrap(unsigned i) { return i % 8; }
static void put(int value) {
  ring.slots[wrap(ring.head + ring.count)] = value;
  ring.count++;
}

/*@ requires ring.head < 8 && ring.count < 8;
    ensures ring.count == \old(ring.count) + 1;
    ensures ring.slots[(ring.head + \old(ring.count)) % 8] == value; */
void entry(int value) { put(value); }
