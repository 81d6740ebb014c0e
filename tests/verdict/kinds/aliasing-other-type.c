// expect: proved
double gain;
/*@ requires \valid(out); assigns gain, *out; ensures gain == 1.0 && *out == 0; */
void arm(int *out) { gain = 1.0; *out = 0; }
