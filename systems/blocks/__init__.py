"""What blocks do by themselves: flow, fall, grow, burn and open."""
