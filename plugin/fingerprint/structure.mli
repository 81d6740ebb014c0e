(** Hashes pieces of the AST by their structure, with the definition of every type, global and logic symbol that they
    reach. Frama-C's printer is no substitute: it hides some definitions, and drops casts and attributes. *)

open Cil_types

(** A function that is reached brings its prototype and its parts by [of_function]. *)
val digest : of_function:(kernel_function -> Part.t list) -> Part.t list -> string
