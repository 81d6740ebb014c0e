(** The kinds of runtime error, as obligations, Eva's alarms and the executor's faults all name them. *)

type t =
  | Attribute
  | Bool_value
  | Const_write
  | Dangling
  | Difference
  | Division_by_zero
  | Float_to_int
  | Function_pointer
  | Index_bound
  | Initialisation
  | Not_finite
  | Leak
  | Mem_access
  | Member_bound
  | Alignment
  | Comparison
  | Restrict
  | Shift
  | Signed_overflow
  | Static_bound
  | Stray_pointer
  | Effective_type
  | Termination
  | Unsequenced
  | Unsigned_overflow
  | Volatile_access
  | Other of string  (** one that no rule tells apart *)

(** As results spell it. *)
val name : t -> string

val of_name : string -> t
