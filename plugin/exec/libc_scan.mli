(** The functions of the [scanf] family. Each gives its result, for a format and its targets. *)

open Datum

(** What it reads is an input, and so is the number of conversions that succeed. *)
val of_stream : Run_state.t -> text:string Lazy.t -> site:Cil_types.location -> scalar -> scalar list -> scalar

(** For a string that depends on no unknown. *)
val of_string : Run_state.t -> text:string Lazy.t -> scalar -> scalar -> scalar list -> scalar
