import "./theme.css";
import "./kit.css";
