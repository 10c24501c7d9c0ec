"""The methods of the hub paper, by Shigeto, Shimbo and Matsumoto: cosine, label propagation and centering."""
