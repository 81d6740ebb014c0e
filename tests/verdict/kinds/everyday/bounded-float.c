// expect: proved
/*@ requires \is_finite(volts) && 0.0 <= volts <= 48.0;
    requires \is_finite(amps) && 0.0 <= amps <= 10.0;
    assigns \nothing; */
double watts(double volts, double amps) { return volts * amps; }
