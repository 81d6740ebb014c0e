(** A pervasive property's formula, for one function and one access. *)

open Cil_types

type subject =
  | Nothing
  | Cell of string * Accesses.cell  (** with the name that stands for it, such as [\written] *)
  | Call of varinfo * exp list  (** with its arguments *)

(** [None] when a guard leaves nothing to say. Refuses a formula that does not type. *)
val instantiate :
  Meta_syntax.property Declaration.t ->
  kernel_function ->
  labels:(string * logic_label) list ->
  subject ->
  predicate option

val uses_label : Meta_syntax.property -> string -> bool
val uses_formals : Meta_syntax.property -> bool
