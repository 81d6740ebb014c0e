(** Infers what the functions below some entry points lack. Summaries go up the
    call graph and what callers know goes down it, until neither changes. *)

open Cil_types

type question = {
  entries : kernel_function list;  (** nothing is added to their precondition *)
  drafted : kernel_function list;  (** entry points that get a whole contract, with no caller to check it *)
  starts_program : kernel_function -> bool;  (** the globals have their initial values there *)
  skipped : kernel_function -> bool;  (** its contract stands for its body *)
  restated : kernel_function list;  (** they have a contract, and get the postconditions that it lacks *)
}

type finding = {
  kf : kernel_function;
  is_helper : bool;  (** its whole contract is inferred *)
  outcome : (Recursion.outcome, string) result;  (** or why there is none *)
}

(** Callees first. *)
val run : question -> finding list
