int speed, limit, brake, warning;

int is_too_fast(void) { return speed > limit; }
void set_brake(int on) { brake = on; }
void update_warning(void) {
  if (brake && speed - limit > 20) warning = 1;
  else warning = 0;
}
void control(void) {
  if (is_too_fast()) set_brake(1);
  else set_brake(0);
  update_warning();
}

/*@ requires 0 <= speed <= 300 && 0 <= limit <= 130;
    assigns brake, warning;
    ensures brake == 1 <==> speed > limit;
    ensures warning == 1 <==> speed > limit + 20; */
void entry(void) { control(); }
