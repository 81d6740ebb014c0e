(** The constants of ACSL, as they are written. *)

(** The same value in a form that the kernel and WP read rightly. *)
val constant : Logic_ptree.constant -> (Logic_ptree.constant, Acsl_wording.fault) result

(** [1e6] becomes [1.0e6]: WP may take the [e] for a decimal point. Any other text is kept. *)
val with_point : string -> string

(** The size of a string that [constant] accepts, with its null character. *)
val string_size : string -> int

(** Whether the kernel would drop a cast to [float] that changes this real. *)
val is_double_only : string -> bool

(** Whether a [double], or with the suffix [f] a [float], has that very value. *)
val is_exact : Float_rounding.literal -> bool
