(** Fits the program to Aoraï, in a worker. No run of it changes. *)

open Cil_types

(** Aoraï ignores a function that has no body, even one that the automaton
    names. Each of these gets a stand-in with a body, which the program then
    calls. Gives the names of both. *)
val observe : string list -> (string * string) list

(** Aoraï drops the transitions from which no path of the program leads to
    acceptance, so a program that must fail is rejected at its very start. This
    adds paths that no run takes, on which it might still end well. *)
val add_ways_out : entry:kernel_function -> unit
