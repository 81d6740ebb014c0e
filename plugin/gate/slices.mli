(** Digests of the code that feeds each statement. That is its backward slice: the assignments that may reach what it
    reads, in callees too, the branches that decide whether it runs, and the [requires] on its inputs. A baseline
    excuses an entry only while that digest is the one it recorded. *)

open Cil_types

type statement = {
  id : int;
  place : Place.t option;
  values : string;  (** of all that it computes *)
  addresses : string;  (** of where its accesses lie, and not of what they hold *)
  claims : string;  (** of what its annotations speak of, and of a loop's exits *)
  deep : string;  (** [values], and every statement of all that it may call *)
  callees : string list;
}

type t = {
  name : string;
  statements : statement list;
  result : string;  (** of what the function returns and writes *)
  whole : string;  (** of all its statements *)
  callers : string;  (** of the calls that lead to it from the entry point, if there is one *)
}

val of_functions : ?entry:kernel_function -> kernel_function list -> t list
