// expect: proved
/*@ requires \is_finite(volts) && 0.0 <= volts <= 48.0;
    requires \is_finite(amps) && 0.0 <= amps <= 10.0;
    assigns \nothing;
    ensures \is_finite(\result) && 0.0 <= \result <= 480.0; */
double watts(double volts, double amps) { return volts * amps; }

/*@ requires 1 <= ohms <= 1000; assigns \nothing; ensures 0 <= \result <= 500; */
int load(int ohms) { return (int)watts(12.0, 10.0 / ohms); }

/*@ requires \is_finite(x) && 0.0 <= x <= 100.0; assigns \nothing; ensures 0.0 <= \result <= 50.0; */
float half(float x) { return x * 0.5f; }
