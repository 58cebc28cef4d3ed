variable "vpc_id" {}
variable "subnet_id" {}
variable "egress_ip" {}
variable "receipts" {}

resource "aws_security_group" "web" {
  name_prefix = "shop-web-"
  description = "Web servers of the shop"
  vpc_id      = var.vpc_id

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_iam_role" "web" {
  name = "shop-web"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
  })
}

resource "aws_iam_role_policy" "receipts" {
  name = "write-receipts"
  role = aws_iam_role.web.name
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "s3:PutObject", Resource = "${var.receipts}/*" }]
  })
}

resource "aws_iam_instance_profile" "web" {
  name = "shop-web"
  role = aws_iam_role.web.name
}

resource "aws_ssm_parameter" "egress_ip" {
  name           = "/shop/egress-ip"
  type           = "String"
  insecure_value = var.egress_ip
}

resource "aws_launch_configuration" "web" {
  name_prefix          = "shop-web-"
  image_id             = "ami-12c6146b"
  instance_type        = "t3.small"
  security_groups      = [aws_security_group.web.id]
  iam_instance_profile = aws_iam_instance_profile.web.name
  user_data            = "#!/bin/sh\nstart-shop --egress-ip-from ${aws_ssm_parameter.egress_ip.name}\n"

  lifecycle {
    create_before_destroy = true
  }
}

# Named after its launch configuration, so that a new one brings new servers.
resource "aws_autoscaling_group" "web" {
  name                 = aws_launch_configuration.web.name
  launch_configuration = aws_launch_configuration.web.name
  vpc_zone_identifier  = [var.subnet_id]
  min_size             = 0
  max_size             = 4
  force_delete         = true

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_autoscaling_policy" "scale_up" {
  name                   = "scale-up"
  autoscaling_group_name = aws_autoscaling_group.web.name
  adjustment_type        = "ChangeInCapacity"
  scaling_adjustment     = 1

  lifecycle {
    create_before_destroy = true
  }
}
