// expect: UNSEQUENCED_ACCESS
// flags: --level safety
// Wrong: i is written and read with no sequence point between.
unsigned f(unsigned i) {
  return (0 +
#line 1
          i++
#line 1
          ) + i;
}
