(** Where the build gives C another meaning than Frama-C does. The server defines a macro for each such trait, in
    src/session/other_targets/traits.rs. A trait only ever refuses code, so one unit's counts for all. *)

type t =
  | C90  (** a decimal constant may have the type [unsigned long] *)
  | Contracts  (** a floating product and a sum may be rounded as one operation *)
  | Excess_precision  (** floating values may be kept in a wider format than their type's *)
  | No_zero_length_arrays  (** a last member of length 0 is no flexible array *)

(** From the preprocessor's flags of all the units. *)
val set : string list -> unit

val has : t -> bool

(** Whether each operation is rounded to its own type, and a [double] has 64 bits, as on the default target. *)
val has_usual_floats : unit -> bool
